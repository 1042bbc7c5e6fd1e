# Hot grains of mixed sizes are thrown into still water in a periodic box.
name: coupled-box
domain: {min: [0, 0, 0], max: [16 mm, 16 mm, 16 mm], periodic: [x, y, z]}
time: {end: 60 ms}
grid: {cell: 2 mm}

materials:
  glass: {density: 2500, young: 0.1 MPa, poisson: 0.3, conductivity: 1, heat_capacity: 800}
contacts:
  pairs:
    - {between: [glass, glass], restitution: 0.8, friction: 0.3}

particles:
  - name: grains
    material: glass
    diameter: {uniform: [0.7 mm, 1.2 mm]}
    temperature: 80 degC
    velocity: [0.1, 0.05, -0.03]
    velocity_noise: 0.03
    fill: {region: {sphere: {center: [8 mm, 8 mm, 8 mm], radius: 6 mm}}, count: 600}

fluid: {density: 1000, viscosity: 1 mPa s, speed: 0.3}
heat: {conductivity: 0.6, heat_capacity: 4180, initial: 20 degC}
coupling: {model: unresolved}

probes:
  - {name: grains, particles: {group: grains}}

output: {snapshots: none, checkpoints: none, series: {every: 4 ms}}
