<?xml version="1.0" encoding="UTF-8"?>
<!-- A comment before the root. -->
<netlist version="1" name="design">
  <description>A lag, whose input is “k” &amp; nothing else.</description>
  <run duration="4" horizon="2" min-time-scale="0.0001" max-time-scale="0.01"/>
  <input id="k" min="0" max="1"/>
  <!-- A comment among the cells. -->
  <integrate id="x" initial="0.5" pin-log2="-1">
    <term from="k" weight="1"/>
    <term from="x" weight="-1"/>
  </integrate>
  <output id="x" from="x" tolerance="0.05"/>
  <setup mode="per-net" rewrite="true">
    <target version="1" name="board12" mode="per-channel">
      <description>An illustrative 3.3 V board with 12-bit weights, 12-bit converters and a reference for each cell. Not a real part.</description>
      <rails low="0" high="3.3" headroom="0.8"/>
      <scale min-log2="-60" max-log2="60"/>
      <weights bits="12" max="3.998046875"/>
      <reference volts="2 1 0.5 0.25 0.125 0.0625 0.03125 0.015625 0.0078125 0.00390625" shared="false"/>
      <dac bits="10" channels="1024"/>
      <adc bits="12" channels="1024"/>
      <fabric cells="200000" multipliers="50000" fan-in="64"/>
      <integrator rates="100 1000 10000 100000"/>
      <errors gain="0" offset="0.00005" noise="0" sigmas="6"/>
    </target>
    <tuned-from>
      <target version="1" name="board12" mode="per-channel">
        <description>An illustrative 3.3 V board with 12-bit weights, 12-bit converters and a reference for each cell. Not a real part.</description>
        <rails low="0" high="3.3" headroom="0.8"/>
        <scale min-log2="-60" max-log2="60"/>
        <weights bits="12" max="3.998046875"/>
        <reference volts="2 1 0.5 0.25 0.125 0.0625 0.03125 0.015625 0.0078125 0.00390625" shared="false"/>
        <dac bits="12" channels="1024"/>
        <adc bits="12" channels="1024"/>
        <fabric cells="200000" multipliers="50000" fan-in="64"/>
        <integrator rates="100 1000 10000 100000"/>
        <errors gain="0" offset="0.00005" noise="0" sigmas="6"/>
      </target>
    </tuned-from>
  </setup>
  <layout>
    <card net="k" x="0" y="0"/>
    <card net="x" x="240" y="-16.5"/>
    <card output="x" x="480" y="0"/>
  </layout>
</netlist>
