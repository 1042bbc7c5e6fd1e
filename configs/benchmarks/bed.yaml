# Benchmark: air flows up through the lattice of dense.yaml, which stands on a floor with as much
# room again above it. 4,096,000 spheres in 80 x 80 x 160 cells; all steps are those of `auto`.
domain: {min: [0, 0, 0], max: [159.68 mm, 159.68 mm, 319.36 mm], periodic: [x, y]}
gravity: [0, 0, -9.81]
time: {steps: 6000}
grid: {cell: 1.996 mm}

materials:
  soft: {density: 2500, young: 10 MPa, poisson: 0.3, conductivity: 1, heat_capacity: 800}
contacts:
  pairs:
    - {between: [soft, soft], restitution: 0.5, friction: 0.3}

particles:
  - name: grains
    material: soft
    diameter: 1 mm
    lattice: {origin: [0.499 mm, 0.499 mm, 0.499 mm], spacing: 0.998 mm, counts: [160, 160, 160]}
    velocity_noise: 0.01
walls:
  - {name: floor, material: soft, acts_on: grains, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

fluid:
  density: 1.2
  viscosity: 1.8e-5
  speed: 3
  faces:
    z_min: {inlet: {velocity: [0, 0, 0.4], ramp: 2 ms}}
    z_max: outlet
coupling: {model: unresolved}

output: {snapshots: none, checkpoints: none, series: {every_steps: 1000}}
