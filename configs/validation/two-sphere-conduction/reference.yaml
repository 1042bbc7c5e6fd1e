title: Conduction between two spheres
source: |
  A steel sphere of 2 mm at 400 K touches one of alumina, of 3 mm at 300 K. A contact of radius `a` conducts
  `2 k a`, with `k` the harmonic mean of the conductivities, so the difference fades exponentially and the
  heat of the two stays the same. The reference is that closed form.
tolerance: 1%
overlap: 1.0e-5
spheres:
  hot: {radius: 0.001, density: 7800, conductivity: 50, heat_capacity: 470, temperature: 400}
  cold: {radius: 0.0015, density: 3900, conductivity: 30, heat_capacity: 880, temperature: 300}
