<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="pid-loop">
  <description>A PID loop that holds a DC motor at a set speed, in SI units. The derivative is of the speed, filtered over 10 ms, and the drive is limited to 48 V.</description>
  <run duration="3"/>
  <input id="setpoint" min="0.5" max="2"/>
  <const id="limit" value="48"/>
  <integrate id="speed" initial="0">
    <term from="current" weight="1"/>
    <term from="speed" weight="-10"/>
  </integrate>
  <integrate id="current" initial="0">
    <term from="drive" weight="2"/>
    <term from="current" weight="-2"/>
    <term from="speed" weight="-0.02"/>
  </integrate>
  <sum id="miss">
    <term from="setpoint" weight="1"/>
    <term from="speed" weight="-1"/>
  </sum>
  <integrate id="area" initial="0">
    <term from="miss" weight="1"/>
  </integrate>
  <sum id="slope">
    <term from="speed" weight="100"/>
    <term from="lagged" weight="-100"/>
  </sum>
  <integrate id="lagged" initial="0">
    <term from="slope" weight="1"/>
  </integrate>
  <sum id="demand">
    <term from="miss" weight="100"/>
    <term from="area" weight="200"/>
    <term from="slope" weight="-10"/>
  </sum>
  <sum id="excess">
    <term from="demand" weight="1"/>
    <term from="limit" weight="-1"/>
  </sum>
  <select id="drive" test="excess" negative="demand" otherwise="limit"/>
  <output id="speed" from="speed"/>
  <output id="drive" from="drive"/>
</netlist>
