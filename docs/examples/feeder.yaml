# A slice of a belt feeder under a hopper. feeder.py sets the speed of the belt, and after 2 s the
# gate sinks by a third of its opening.
name: feeder
domain: {min: [-10 mm, 0, -10 mm], max: [260 mm, 36 mm, 310 mm], periodic: [y]}
gravity: [0, 0, -9.81]
time: {end: 4 s}

materials:
  pellet: {density: 2500, young: 1 MPa, poisson: 0.3}
  rubber: {density: 1100, young: 10 MPa, poisson: 0.45}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [pellet, pellet], restitution: 0.3, friction: 0.4, rolling_friction: 0.1}
    - {between: [pellet, rubber], restitution: 0.2, friction: 0.9, rolling_friction: 0.5}
    - {between: [pellet, steel], restitution: 0.3, friction: 0.2, rolling_friction: 0.05}

particles:
  - name: pellets
    material: pellet
    diameter: {uniform: [10 mm, 12 mm]}
    fill: {region: {box: {min: [0, 0, 0], max: [120 mm, 36 mm, 300 mm]}}, mass: 1.3 kg}

walls:
  - {name: belt, material: rubber, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}
  - {name: back, material: steel, plane: {point: [0, 0, 0], normal: [1, 0, 0]}}
  - name: gate
    material: steel
    box: {min: [120 mm, -30 mm, 66 mm], max: [126 mm, 66 mm, 340 mm]}
    motion: {translate: {velocity: [0, 0, -0.11]}, from: 2 s, until: 2.2 s}

sinks:
  - {name: outlet, region: {box: {min: [240 mm, 0, -10 mm], max: [260 mm, 36 mm, 310 mm]}}}
probes:
  - {name: weigher, flow: {point: [135 mm, 0, 0], normal: [1, 0, 0]}}

output: {snapshots: {every: 0.1 s}, series: {every: 0.02 s}}
