# Hot air bubbles through 100,000 plastic beads and warms them, past a tube that cools.
# `bed.temperature` in series.csv is their mean; `z_min.pressure` bears their weight.
name: bubbling-bed
domain: {min: [0, 0, 0], max: [120 mm, 10 mm, 200 mm], periodic: [y]}
gravity: [0, 0, -9.81]
time: {end: 3 s}
grid: {cell: 2 mm}

materials:
  # Far softer than real, for a longer step. Drag and heat do not depend on it.
  plastic: {density: 900, young: 1 MPa, poisson: 0.35, conductivity: 0.2, heat_capacity: 1800}
contacts:
  pairs:
    - {between: [plastic, plastic], restitution: 0.9, friction: 0.2}

particles:
  - name: bed
    material: plastic
    diameter: {uniform: [0.85 mm, 1.15 mm]}
    temperature: 20 degC
    fill: {region: {box: {min: [0, 0, 0], max: [120 mm, 10 mm, 100 mm]}}, count: 100000}

walls:
  # The air has the domain's faces instead, so it passes through this floor and lid.
  - {name: vessel, material: plastic, acts_on: grains, box: {min: [0, -1, 0], max: [120 mm, 1, 200 mm]}}
  - name: tube
    material: plastic
    temperature: 10 degC
    cylinder: {from: [85 mm, -1, 45 mm], to: [85 mm, 1, 45 mm], radius: 8 mm, caps: both}

fluid:
  density: 1.2
  viscosity: 18 uPa s
  speed: 3 m/s  # Between the grains and through bubbles, several times the inlet's.
  faces:
    z_min: {inlet: {velocity: [0, 0, 0.55], ramp: 50 ms}}  # Twice what `check` says fluidizes it.
    z_max: outlet
heat:
  conductivity: 0.026 W/(m K)
  heat_capacity: 1005 J/(kg K)
  initial: 20 degC
  faces:
    z_min: {temperature: 120 degC}
coupling: {model: unresolved}

probes:
  - {name: bed, particles: {group: bed}}

output: {snapshots: {every: 0.1 s}, series: {every: 10 ms}}
