"""The arena's page and guest login."""

from fastapi import APIRouter

router = APIRouter()
