<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="true" basis="simulated" time-scale="2.501221299462628e-6">
  <netlist version="1" name="square">
    <run duration="3"/>
    <integrate id="x" initial="1">
      <term from="mul1" weight="-1"/>
    </integrate>
    <mul id="mul1" a="x" b="x"/>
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
    <integrate id="x" rate="100000" initial-code="1552" scale-log2="0" volt-min="0.2449099148835947" volt-max="1.0053400054917443" held-by="rails">
      <term from="mul1" code="-2047" weight="-3.998046875"/>
    </integrate>
    <mul id="mul1" a="x" b="x" vref="1" scale-log2="0" volt-min="0.05746514832630835" volt-max="1.005694284532832" held-by="rails"/>
    <output id="x" from="x"/>
  </quantized>
  <budget output="x" total="0.0006378906498771585" width="0.7500000714765405" found="0.00046982025802855265" found-at="" worst-time="4.517106961012483e-8" within-until="3">
    <term source="adc-quant" net="x" error="0.0003238521635259047"/>
    <term source="const-quant" net="x" error="0.0003140384332299122"/>
    <term source="mul-interaction" error="5.028397397823588e-11"/>
    <term source="offset" net="mul1" error="2.269672308429698e-12"/>
    <term source="offset" net="x" error="5.676952720644871e-13"/>
  </budget>
</schedule>
