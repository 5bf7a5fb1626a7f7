"""The simulation. It does no I/O and reads no clock; start at `world.World.step`."""
