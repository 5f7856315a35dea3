<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="true" basis="simulated" time-scale="0.00010866321489907867">
  <netlist version="1">
    <run duration="1"/>
    <integrate id="x" initial="1">
      <term from="m" weight="-2"/>
    </integrate>
    <mul id="m" a="x" b="x"/>
    <output id="y" from="x"/>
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
    <integrate id="x" rate="10000" initial-code="427" scale-log2="0" volt-min="0.3273279036814858" volt-max="1.0059529628254136" held-by="rails">
      <term from="m" code="-117" weight="-1.8425196850393701"/>
    </integrate>
    <mul id="m" a="x" b="x" vref="1" scale-log2="0" volt-min="0.10487687098889126" volt-max="1.0085596459813293" held-by="rails"/>
    <output id="y" from="x"/>
  </quantized>
  <budget output="y" total="0.002013442668242396" width="0.6666670517473597" found="0.0015005285050914141" found-at="" worst-time="0" within-until="1">
    <term source="adc-quant" net="x" error="0.0011767447950807178"/>
    <term source="gain-error" net="x" error="0.00022314685156814878"/>
    <term source="gain-error" net="m" error="0.00022314685156814878"/>
    <term source="weight-quant" net="x" error="0.00011109527253738898"/>
    <term source="offset" net="m" error="0.00009669658217304097"/>
    <term source="noise" net="m" error="0.00005801794930382458"/>
    <term source="offset" net="x" error="0.000052536807443377845"/>
    <term source="const-quant" net="x" error="0.000040535474101721766"/>
    <term source="noise" net="x" error="0.00003152208446602671"/>
  </budget>
</schedule>
