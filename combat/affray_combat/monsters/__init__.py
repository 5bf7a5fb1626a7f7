"""Monsters: the part of their thinking that is per action. The rest is in `kernels.think`."""
