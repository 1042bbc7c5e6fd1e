title: Heating of a grain, unresolved
source: |
  A fixed grain of 1 mm in air that is 100 K hotter and passes at 0.5 m/s. Its temperature closes in
  exponentially, at the rate that the Nusselt number of Gunn (1978) gives for one grain, in series with
  a tenth of its diameter. The figure is the greatest error over the first difference.
tolerance: 0.01
diameter: 0.001
speed: 0.5
capacity: 2.0e+5  # J/(m3 K)
conductivity: 0.1
fluid: {density: 1.2, viscosity: 1.8e-5, conductivity: 0.026, heat_capacity: 1005}
temperatures: [300, 400]
