# A sphere is let go 30 degrees up the side of a meshed tube, and rolls to and fro.
name: cylinder-mesh
domain: {min: [-110 mm, -50 mm, -110 mm], max: [110 mm, 50 mm, 110 mm]}
gravity: [0, 0, -9.81]
time: {end: 0.75 s}

materials:
  bead: {density: 2500, young: 10 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [bead, bead], restitution: 0.5, friction: 0.5}

particles:
  - {name: sphere, material: bead, diameter: 20 mm, list: [{position: [-45 mm, 0, -77.9423 mm]}]}

walls:
  - {name: tube, material: bead, mesh: {file: tube.stl, unit: mm}}

probes:
  - {name: sphere, particles: {}}

output: {snapshots: none, series: {every: 2 ms}}
