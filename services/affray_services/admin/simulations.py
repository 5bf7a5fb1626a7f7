"""Balance runs."""

from fastapi import APIRouter

router = APIRouter()
