<target version="1" name="own" mode="per-channel">
  <rails low="0" high="3" headroom="0.8"/>
  <scale min-log2="-20" max-log2="20"/>
  <weights bits="2" max="2"/>
  <reference volts="1 0.5" shared="true"/>
  <dac bits="1" channels="4"/>
  <adc bits="1" channels="4"/>
  <fabric cells="32" multipliers="4" fan-in="3" kinds="sum gain mul integrate"/>
  <integrator rates="1e3 1e4"/>
  <errors gain="0.001" offset="0.0001" noise="0.00001" sigmas="6"/>
</target>
