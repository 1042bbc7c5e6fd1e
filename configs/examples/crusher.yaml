# A slice of a roll crusher with a gap of 14 mm. The rocks are the hull of a modelled mesh, and so are their fragments.
# The parameters of breakage are of a plausible size, but are those of no real ore: measure yours.
name: crusher
domain: {min: [-0.2, 0, -0.25], max: [0.2, 0.15, 0.36], periodic: [y]}
gravity: [0, 0, -9.81]
time: {end: 0.55 s}

materials:
  rock:
    density: 2700
    young: 500 MPa
    real_young: 50 GPa
    poisson: 0.3
    breakage: {e_inf: 20 J/kg, d0: 5 mm, phi: 1.2, sigma: 0.5, gamma: 5, a: 60%, b: 0.03, smallest: 7 mm}
  steel: {density: 7800, young: 2 GPa, real_young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [rock, rock], restitution: 0.2, friction: 0.6}
    - {between: [rock, steel], restitution: 0.2, friction: 0.5}

shapes:
  rock: {hull: {file: crushed-rock/rock.stl, unit: mm}}

particles:
  - name: rock
    material: rock
    shape: rock
    diameter: {uniform: [22 mm, 30 mm]}
    velocity: [0, 0, -1]
    stream: {region: {box: {min: [-0.08, 0, 0.22], max: [0.08, 0.15, 0.36]}}, mass_rate: 8 t/h}

walls:
  - name: left
    material: steel
    cylinder: {from: [-0.307, -0.05, 0], to: [-0.307, 0.2, 0], radius: 0.3}
    motion: {rotate: {origin: [-0.307, 0, 0], axis: [0, 1, 0], rate: 50 rpm}}
  - name: right
    material: steel
    cylinder: {from: [0.307, -0.05, 0], to: [0.307, 0.2, 0], radius: 0.3}
    motion: {rotate: {origin: [0.307, 0, 0], axis: [0, -1, 0], rate: 50 rpm}}

sinks:
  - {name: belt, region: {box: {min: [-0.2, 0, -0.25], max: [0.2, 0.15, -0.2]}}}

measure:
  power: {column: [left.work, right.work], take: slope, from: 0.25 s, unit: kW}
  peak load: {column: right.fx, take: max, unit: kN}

output: {snapshots: {every: 0.05 s}, series: {every: 0.01 s}}
