# A slice of gravel, and the sprung tine of a cultivator. tine.py has the tractor, the hinge and the
# spring.
name: tine
domain: {min: [-120 mm, 0, -10 mm], max: [410 mm, 42 mm, 200 mm], periodic: [y]}
gravity: [0, 0, -9.81]
time: {end: 2 s}

materials:
  gravel: {density: 2600, young: 1 MPa, poisson: 0.3}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [gravel, gravel], restitution: 0.2, friction: 0.6, rolling_friction: 0.2}
    - {between: [gravel, steel], restitution: 0.2, friction: 0.5, rolling_friction: 0.2}

particles:
  - name: gravel
    material: gravel
    diameter: {uniform: [10 mm, 13 mm]}
    fill: {region: {box: {min: [60 mm, 0, 0], max: [400 mm, 42 mm, 80 mm]}}, mass: 1.2 kg}

walls:
  - {name: ground, material: steel, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}
  - {name: end, material: steel, plane: {point: [400 mm, 0, 0], normal: [-1, 0, 0]}}
  - name: tine
    material: steel
    box: {min: [-33 mm, -30 mm, 20 mm], max: [-27 mm, 72 mm, 140 mm]}
    torque_about: [-30 mm, 21 mm, 140 mm]

output: {snapshots: {every: 0.05 s}, series: {every: 0.01 s}}
