"""The console's page."""

from fastapi import APIRouter

router = APIRouter()
