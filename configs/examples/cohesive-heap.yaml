# Damp granules are poured onto a rimmed plate until the heap covers it, and then come to rest. With
# --set contacts.pairs.0.surface_energy=0 they are dry. `heap.angle` is the angle of repose.
name: cohesive-heap
domain: {min: [-45 mm, -45 mm, -10 mm], max: [45 mm, 45 mm, 62 mm]}
gravity: [0, 0, -9.81]
time: {end: 2.2 s}

materials:
  granule: {density: 1500, young: 1 MPa, poisson: 0.3}
contacts:
  pairs:
    # Two grains hold each other with 3 π x surface_energy x R*, here six times their weight. What an impact
    # loses also depends on `young`, so calibrate the two together.
    - {between: [granule, granule], restitution: 0.3, friction: 0.5, rolling_friction: 0.1, surface_energy: 0.08 J/m2}

particles:
  - name: granules
    material: granule
    diameter: {uniform: [1.8 mm, 2.2 mm]}
    velocity: [0, 0, -0.3]
    stream: {region: {cylinder: {from: [0, 0, 50 mm], to: [0, 0, 62 mm], radius: 9 mm}}, mass_rate: 20 g/s, until: 1.6 s}

walls:
  - {name: plate, material: granule, cylinder: {from: [0, 0, 0], to: [0, 0, 2 mm], radius: 28 mm, caps: from}}

probes:
  - {name: heap, repose: {region: {cylinder: {from: [0, 0, 0], to: [0, 0, 50 mm], radius: 28 mm}}}}

output: {snapshots: {every: 0.1 s}, series: {every: 0.02 s}}
