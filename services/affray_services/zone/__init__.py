"""The zone server: leases zones, steps them, and connects them to gateways and Redis."""
