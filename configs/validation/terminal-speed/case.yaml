# A grain of sand settles through still water, in cells of eight diameters.
name: terminal-speed
domain: {min: [0, 0, 0], max: [16 mm, 16 mm, 32 mm], periodic: [x, y]}
gravity: [0, 0, -9.81]
time: {end: 0.12 s}
grid: {cell: 4 mm}

materials:
  sand: {density: 2650, young: 0.1 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [sand, sand], restitution: 0.5, friction: 0.3}

particles:
  - {name: grain, material: sand, diameter: 0.5 mm, list: [{position: [7 mm, 9 mm, 24 mm]}]}

fluid: {density: 1000, viscosity: 1 mPa s, speed: 0.1}
coupling: {model: unresolved}

probes:
  - {name: grain, particles: {group: grain}}

output: {snapshots: none, checkpoints: none, series: {every: 2 ms}}
