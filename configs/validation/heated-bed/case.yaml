# A plate at 53 C heats a still bed of steel spheres in air from above. scripts/validate first lets
# the spheres settle, and then holds those that lie under the plate. Only the ratios of times and
# heat capacities matter, so the time and the steel's are a thousandth of the true ones. The air's is
# a hundredth, which lengthens the step and adds 0.2% to the bed's.
name: heated-bed
domain: {min: [0, 0, 0], max: [32 mm, 32 mm, 192 mm], periodic: [x, y]}
time: {end: 4 s}
grid: {cell: 16 mm}

materials:
  steel: {density: 7747, young: 5 MPa, real_young: 200 GPa, poisson: 0.29, conductivity: 42, heat_capacity: 0.464}
contacts:
  pairs:
    - {between: [steel, steel], restitution: 0.3, friction: 0.7, rolling_friction: 0.02}

particles:
  - name: bed
    material: steel
    diameter: 6.4 mm
    fill: {region: {box: {min: [0, 0, 0], max: [32 mm, 32 mm, 192 mm]}}, count: 400}
walls:
  - {name: floor, material: steel, acts_on: grains, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

fluid: {density: 1.2, viscosity: 18 uPa s, speed: 1 mm/s}
heat: {conductivity: 0.027, heat_capacity: 10.05, initial: 20 degC, faces: {z_max: {temperature: 53 degC}}}
coupling: {model: unresolved}

probes:
  - {name: depth40, point: [16 mm, 16 mm, 152 mm]}
  - {name: depth60, point: [16 mm, 16 mm, 132 mm]}
  - {name: depth73, point: [16 mm, 16 mm, 119 mm]}

output: {snapshots: none, checkpoints: none, series: {every: 50 ms}}
