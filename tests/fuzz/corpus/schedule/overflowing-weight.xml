<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="true" basis="proven" time-scale="1e300">
  <netlist version="1">
    <run duration="2" horizon="1" min-time-scale="1e-6" max-time-scale="1"/>
    <input id="u" min="0" max="1"/>
    <integrate id="x" initial="0.5">
      <term from="u" weight="2"/>
      <term from="x" weight="-0"/>
    </integrate>
    <output id="y" from="x" tolerance="1e30"/>
  </netlist>
  <target version="1" name="own" mode="per-channel">
    <rails low="0" high="3" headroom="0.8"/>
    <scale min-log2="-20" max-log2="20"/>
    <weights bits="8" max="2"/>
    <reference volts="1 0.5" shared="false"/>
    <dac bits="10" channels="4"/>
    <adc bits="10" channels="4"/>
    <fabric cells="32" multipliers="4" fan-in="3"/>
    <integrator rates="1000 10000"/>
    <errors gain="0.001" offset="0.0001" noise="0.00001" sigmas="6"/>
  </target>
  <quantized>
    <input id="u" scale-log2="0" volt-min="0" volt-max="1.0007813" held-by="rails"/>
    <integrate id="x" rate="1e300" initial-code="213" scale-log2="0" volt-min="-0.00018126499" volt-max="0.66819" held-by="rails">
      <term from="u" code="76" weight="1.1968503937007875"/>
      2term from="x" code="-114" weight="-1.795275590551181"/>
    </integrate>
    <output id="y" from="x"/>
  </quantized>
  <budget output="y" total="0.0032824548" width="0.6334753332158897" found="0.001992714878116697" found-at="1" worst-time="0.5096698620148153" within-until="2">
    <term source="gain-error" net="x" error="0.001242790226841384"/>
    <term source="adc-quant" net="x" error="2147483647"/>
    <term source="dac-quant" net="u" error="0.0007427920739458432"/>
    <term source="offset" net="x" error="1e160"/>
    <term source="const-quant" net="x" error="0.00003891908424765522"/>
    <term source="noise" net="x" error="0.00003177502965567064"/>
    <term source="weight-quant" net="x" error="2147483647"/>
  </budget>
  <proof method="intervals"/>
</schedule>
