"""Recordings of zones."""

from fastapi import APIRouter

router = APIRouter()
