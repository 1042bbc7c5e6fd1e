title: From sliding to rolling
source: |
  A sphere launched without spin keeps its angular momentum about the contact point, so it rolls on at
  5/7 of its first speed.
tolerance: 0.1%
