<?xml version="1.0" encoding="UTF-8"?>
<target version="1" name="sky130-fpaa" mode="per-net">
  <description>A small field-programmable analog array for the SKY130 process. The 1.8 V rail is the process's; the rest is a design assumption, not a measurement.</description>
  <rails low="0" high="1.8" headroom="0.8"/>
  <scale min-log2="-8" max-log2="0"/>
  <weights bits="8" max="1.984375"/>
  <reference volts="0.5 0.25 0.125" shared="true"/>
  <dac bits="8" channels="8"/>
  <adc bits="8" channels="2"/>
  <fabric cells="256" multipliers="36" fan-in="8" kinds="sum gain mul integrate"/>
  <integrator rates="1000 10000 100000 1000000 10000000"/>
  <errors gain="0.01" offset="0.001" noise="0.0001" sigmas="6"/>
</target>
