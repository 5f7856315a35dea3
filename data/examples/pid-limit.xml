<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="pid-limit">
  <description>A PID sum, limited to the actuator's range.</description>
  <input id="e" min="-1" max="1"/>
  <input id="i" min="-1" max="1"/>
  <input id="d" min="-1" max="1"/>
  <const id="top" value="1"/>
  <sum id="below_bottom">
    <term from="top" weight="-1"/>
    <term from="e" weight="-1.8"/>
    <term from="i" weight="-0.35"/>
    <term from="d" weight="-0.045"/>
  </sum>
  <sum id="pid">
    <term from="e" weight="1.8"/>
    <term from="i" weight="0.35"/>
    <term from="d" weight="0.045"/>
  </sum>
  <const id="bottom" value="-1"/>
  <select id="floored" test="below_bottom" negative="pid" otherwise="bottom"/>
  <sum id="room">
    <term from="top" weight="1"/>
    <term from="floored" weight="-1"/>
  </sum>
  <select id="limited" test="room" negative="top" otherwise="floored"/>
  <output id="drive" from="limited" tolerance="0.02"/>
</netlist>
