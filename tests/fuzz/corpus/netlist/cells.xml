<netlist version="1" name="cells">
  <input id="a" min="0.5" max="1" pin-log2="0"/>
  <const id="c" value="2"/>
  <div id="d" a="a" b="c"/>
  <sqrt id="r" from="d"/>
  <sum id="s"><term from="r" weight="1.9"/><term from="c" weight="-0.6"/></sum>
  <select id="p" test="s" negative="a" otherwise="r"/>
  <output id="y" from="p" tolerance="0.01"/>
</netlist>
