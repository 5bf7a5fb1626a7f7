"""The zone server, AOI service, admin API and what they share with the gateway."""
