<netlist version="1"><run duration="2" horizon="2" min-time-scale="1e-6" max-time-scale="1"/>
  <input id="u" min="0" max="1"/>
  <integrate id="x" initial="0.5"><term from="u" weight="2"/><term from="x" weight="-1"/></integrate>
  <output id="y" from="x" tolerance="0.1"/>
  <setup><target version="1" name="own" mode="per-channel"><rails low="0" high="3" headroom="0.8"/><scale min-log2="-20" max-log2="20"/><weights bits="8" max="2"/><reference volts="1 0.5" shared="false"/><dac bits="10" channels="4"/><adc bits="10" channels="4"/><fabric cells="32" multipliers="4" fan-in="3"/><integrator rates="1e3 1e4"/><errors gain="1" offset="0.0001" noise="0.00001" sigmas="6"/></target></setup>
</netlist>
