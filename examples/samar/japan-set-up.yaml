# The Japanese set-up. A hex holds eight ships, so the two squadrons need a hex each.
side: japan
set up:
  BatDiv 1: D13
  BatDiv 3: D11
  CruDiv 5: D12
  CruDiv 7: D12
  DesRon 2: Z15                   # the light ships must start behind the heavy ones (SA-4)
  DesRon 10: Z16
