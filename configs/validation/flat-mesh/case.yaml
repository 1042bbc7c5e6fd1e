# A sphere slides and then rolls, against rolling friction, over the edges and vertices of a flat mesh.
name: flat-mesh
domain: {min: [0, -40 mm, 0], max: [400 mm, 40 mm, 20 mm]}
gravity: [0, 0, -9.81]
time: {end: 0.4 s}

materials:
  bead: {density: 2500, young: 10 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [bead, bead], restitution: 0.5, friction: 0.3, rolling_friction: 0.05}

particles:
  - {name: sphere, material: bead, diameter: 10 mm, velocity: [1, 0.1, 0], list: [{position: [10 mm, -10 mm, 5 mm]}]}

walls:
  - {name: floor, material: bead, mesh: {file: plate.stl, unit: mm}}

probes:
  - {name: sphere, particles: {}}

output: {snapshots: none, series: {every: 0.01 s}}
