# Two sticky spheres meet head on, and a third meets a plane. All rebound, without damping.
name: pull-off
domain: {min: [-5 mm, -5 mm, 0], max: [5 mm, 5 mm, 10 mm]}
time: {step: 0.2 us, end: 1 ms}

materials:
  bead: {density: 2500, young: 10 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [bead, bead], restitution: 1, friction: 0.3, surface_energy: 0.05 J/m2}

particles:
  - {name: lower, material: bead, diameter: 2 mm, velocity: [0, 0, 0.01], list: [{position: [0, 0, 5 mm]}]}
  - {name: upper, material: bead, diameter: 2 mm, velocity: [0, 0, -0.01], list: [{position: [0, 0, 7.001 mm]}]}
  - {name: single, material: bead, diameter: 2 mm, velocity: [0, 0, -0.02], list: [{position: [0, 0, 1.001 mm]}]}

walls:
  - {name: plane, material: bead, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

probes:
  - {name: lower, particles: {group: lower}}
  - {name: upper, particles: {group: upper}}
  - {name: single, particles: {group: single}}

output: {snapshots: none, series: {every_steps: 1}}
