# 7,000 grains settle in a hopper read from an STL file. At 0.3 s the gate opens, and they pour into a heap.
name: hopper
domain: {min: [-100 mm, -100 mm, -65 mm], max: [100 mm, 100 mm, 130 mm]}
gravity: [0, 0, -9.81]
time: {step: 25 us, end: 2 s}  # An eighth of the Rayleigh time. Leave out `step` to have it chosen.

materials:
  # Far softer than real grains, which allows a longer step and hardly changes the flow.
  grain: {density: 2500, young: 5 MPa, poisson: 0.3}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [grain, grain], restitution: 0.4, friction: 0.5, rolling_friction: 0.1}
    - {between: [grain, steel], restitution: 0.4, friction: 0.4, rolling_friction: 0.2}

particles:
  - name: grains
    material: grain
    diameter: {uniform: [3.5 mm, 4.5 mm]}
    fill: {region: {cylinder: {from: [0, 0, 40 mm], to: [0, 0, 125 mm], radius: 45 mm}}, count: 7000}

walls:
  - {name: hopper, material: steel, mesh: {file: hopper.stl, unit: mm}}
  - name: gate
    material: steel
    disc: {center: [0, 0, 0], normal: [0, 0, 1], radius: 18 mm}
    active: {until: 0.3 s}
  - {name: table, material: steel, disc: {center: [0, 0, -60 mm], normal: [0, 0, 1], radius: 95 mm}}

probes:
  - {name: inside, particles: {region: {cylinder: {from: [0, 0, 0], to: [0, 0, 130 mm], radius: 45 mm}}}}

output: {snapshots: {every: 0.04 s}, series: {every: 0.01 s}}
