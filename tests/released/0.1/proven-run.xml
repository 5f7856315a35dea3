<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="true" basis="proven" time-scale="0.001">
  <netlist version="1" name="decay">
    <description>x = exp(-t) / 2</description>
    <run duration="4" horizon="2" min-time-scale="0.001" max-time-scale="0.001"/>
    <integrate id="x" initial="0.5">
      <term from="x" weight="-1"/>
    </integrate>
    <output id="x" from="x" tolerance="0.05"/>
  </netlist>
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
  <quantized>
    <integrate id="x" rate="1000" initial-code="1552" scale-log2="1" volt-min="0.018272277" volt-max="1.0003126" held-by="rails">
      <term from="x" code="-512" weight="-1"/>
    </integrate>
    <output id="x" from="x"/>
  </quantized>
  <budget output="x" total="0.00031738282" width="0.4323318726198282" found="0.00027488175484330357" found-at="" worst-time="0.00040820750671809067" within-until="4">
    <term source="adc-quant" net="x" error="0.00016112113173855669"/>
    <term source="const-quant" net="x" error="0.00015617492143372568"/>
    <term source="mul-interaction" error="7.656654495471973e-8"/>
    <term source="offset" net="x" error="1.0200282762867288e-8"/>
  </budget>
  <proof method="intervals"/>
</schedule>
