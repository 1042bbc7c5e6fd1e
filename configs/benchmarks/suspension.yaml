# Benchmark: 10,000 resolved spheres, 10 cells across, settle through oil in a periodic box of 384^3
# cells, which they fill to 9%. A pressure gradient carries their weight.
domain: {min: [0, 0, 0], max: [38.4 mm, 38.4 mm, 38.4 mm], periodic: [x, y, z]}
gravity: [0, 0, -9.81]
time: {steps: 6000}
grid: {cell: 0.1 mm}

materials:
  glass: {density: 2500, young: 1 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [glass, glass], restitution: 0.9, friction: 0.3}

particles:
  - name: grains
    material: glass
    diameter: 1 mm
    velocity_noise: 0.02
    fill: {region: {box: {min: [0, 0, 0], max: [38.4 mm, 38.4 mm, 38.4 mm]}}, count: 10000}

fluid: {density: 1000, viscosity: 10 mPa s, speed: 0.1, acceleration: [0, 0, 1.361]}
coupling: {model: resolved}

output: {snapshots: none, checkpoints: none, series: {every_steps: 1000}}
