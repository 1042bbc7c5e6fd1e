# Hot spheres, barely denser than the oil around them, are thrown through the faces of a periodic box.
name: resolved-box
domain: {min: [0, 0, 0], max: [24 mm, 20 mm, 20 mm], periodic: [x, y, z]}
time: {end: 0.12 s}
grid: {cell: 1 mm}

materials:
  nylon: {density: 1100, young: 0.1 MPa, poisson: 0.4, conductivity: 0.3, heat_capacity: 1700}
contacts:
  pairs:
    - {between: [nylon, nylon], restitution: 0.9, friction: 0.2}

particles:
  - name: grains
    material: nylon
    temperature: 80 degC
    list:
      - {position: [0.5 mm, 10 mm, 19 mm], diameter: 10 mm, velocity: [0.1, 0, 0.05], spin: [0, 5, 0]}
      - {position: [11.6 mm, 11 mm, 19.5 mm], diameter: 11 mm, velocity: [-0.05, 0.02, 0]}

fluid: {density: 1000, viscosity: 20 mPa s, speed: 0.15}
heat: {conductivity: 10, heat_capacity: 2000, initial: 20 degC}
coupling: {model: resolved}

probes:
  - {name: grains, particles: {group: grains}}

output: {snapshots: none, checkpoints: none, series: {every: 20 ms}}
