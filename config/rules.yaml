# What the classes share.
schools:
  fire: {}
  frost: {}
  storm: {}

diminishing:
  hard_control:
    description: Stuns and silences last in full, then half, then a quarter, then not at all.
    factors: [1, 0.5, 0.25]
    reset_ms: 15000
  bindings:
    description: Roots last in full, then half, then not at all.
    factors: [1, 0.5]
    reset_ms: 12000
