title: Ball into a bed
source: |
  Uehara, Ambroso, Ojha and Durian (2003), Phys. Rev. Lett. 90, 194301, found that a ball of diameter `D` which falls `H` in all ends
  `0.14/μ sqrt(ρ_ball/ρ_bed) D^(2/3) H^(1/3)` deep, where `μ` is the tangent of the angle at which the grains drain. The formula was checked
  against those who quote it, not against the paper. Here that angle and the bed's density are those of the simulated beads, so nothing is fitted.
  The ball is a free wall of 25.4 mm, and the beads are of 2 mm, where the paper's were mostly of 0.2 mm.
tolerance: 15%
known_misses: {"depth of 2200 kg/m³ from 6 cm, mm": 17.9, "depth of 2200 kg/m³ from 20 cm, mm": 24.2}  # the most that they may be off, in %
diameter: 0.0254
start: 0.086
settled: 0.35
drained: {walls.jar.active: {until: 0.35}, walls.ball: null, time.end: 2.5}
drops:
  - {density: 700, speed: 1.2}
  - {density: 2200, speed: 0.8}
  - {density: 2200, speed: 1.8}
