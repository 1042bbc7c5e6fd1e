# A nylon sphere settles in silicone oil (ten Cate et al. 2002). scripts/validate sets each of the four oils.
name: settling-sphere
domain: {min: [0, 0, 0], max: [100 mm, 100 mm, 160 mm]}
gravity: [0, 0, -9.81]
time: {end: 1.3 s}
grid: {cell: 1 mm}

materials:
  nylon: {density: 1120, young: 10 MPa, poisson: 0.4}
contacts:
  pairs:
    - {between: [nylon, nylon], restitution: 0.9, friction: 0.2}

particles:
  - {name: sphere, material: nylon, diameter: 15 mm, list: [{position: [50 mm, 50 mm, 127.5 mm]}]}
walls:
  - {name: tank, material: nylon, box: {min: [0, 0, 0], max: [100 mm, 100 mm, 160 mm]}}

fluid: {density: 960, viscosity: 58 mPa s, speed: 0.2}
coupling: {model: resolved}

probes:
  - {name: sphere, particles: {group: sphere}}

output: {snapshots: none, checkpoints: none, series: {every: 0.01 s}}
