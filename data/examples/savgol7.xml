<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="savgol7">
  <description>A seven-point quadratic Savitzky-Golay smoother.</description>
  <input id="x0" min="-1" max="1"/>
  <input id="x1" min="-1" max="1"/>
  <input id="x2" min="-1" max="1"/>
  <input id="x3" min="-1" max="1"/>
  <input id="x4" min="-1" max="1"/>
  <input id="x5" min="-1" max="1"/>
  <input id="x6" min="-1" max="1"/>
  <sum id="taps">
    <term from="x0" weight="-0.285714285714286"/>
    <term from="x1" weight="0.428571428571429"/>
    <term from="x2" weight="0.857142857142857"/>
    <term from="x3" weight="1"/>
    <term from="x4" weight="0.857142857142857"/>
    <term from="x5" weight="0.428571428571429"/>
    <term from="x6" weight="-0.285714285714286"/>
  </sum>
  <gain id="smooth" from="taps" weight="0.333333333333333"/>
  <output id="y" from="smooth"/>
</netlist>
