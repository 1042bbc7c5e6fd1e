# Water fluidizes glass beads of 2 mm. scripts/validate varies its speed.
name: liquid-bed
domain: {min: [0, 0, 0], max: [24 mm, 24 mm, 240 mm], periodic: [x, y]}
gravity: [0, 0, -9.81]
time: {end: 3 s}
grid: {cell: 4 mm}

materials:
  glass: {density: 2500, young: 1 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [glass, glass], restitution: 0.9, friction: 0.3}

particles:
  - name: bed
    material: glass
    diameter: 2 mm
    fill: {region: {box: {min: [0, 0, 0], max: [24 mm, 24 mm, 80 mm]}}, count: 2750}
walls:
  - {name: distributor, material: glass, acts_on: grains, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

fluid:
  density: 1000
  viscosity: 1 mPa s
  speed: 0.5
  faces:
    z_min: {inlet: {velocity: [0, 0, 0.1], ramp: 0.1 s}}
    z_max: outlet
coupling: {model: unresolved}

probes:
  - {name: bed, particles: {}}

output: {snapshots: none, checkpoints: none, series: {every: 20 ms}}
