title: Laminar slit with hot walls
source: |
  Far from the inlet the mixed temperature closes in on the walls' exponentially, at a Nusselt number
  of 7.541 on twice the width (Shah and London 1978).
tolerance: 5%
nusselt: 7.541
width: 0.01
diffusivity: 1.4354e-7
wall: 350
between: [500, 1200]  # cells
