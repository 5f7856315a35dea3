<schedule version="1" mode="per-channel" legal="true" basis="proven" time-scale="1e300">
  <netlist version="1">
    <run duration="2"/>
    <input id="u" min="0" max="1"/>
    <integrate id="x" initial="0"><term from="u" weight="2"/><term from="x" weight="-1"/></integrate>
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
    <errors gain="0.001" offset="0.0001" noise="0" sigmas="6"/>
  </target>
  <quantized>
    <input id="u" scale-log2="0" volt-min="0" volt-max="1"/>
    <integrate id="x" rate="1e300" initial-code="0" scale-log2="0" volt-min="-1" volt-max="1">
      <term from="u" code="0" weight="0"/>
    </integrate>
    <output id="y" from="x"/>
  </quantized>
  <budget output="y" total="0.5" width="1">
    <term source="weight-quant" net="x" error="0.5"/>
  </budget>
  <proof method="intervals"/>
</schedule>
