<netlist version="1">
  <input id="a" min="-1" max="1"/><mul id="m" a="a" b=""/><output id="y" from="m"/>
  <layout><card net="m" x="320" y="40"/><card output="y" x="520" y="50"/></layout>
</netlist>
