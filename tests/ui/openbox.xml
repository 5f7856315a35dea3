<!-- No bindings, so that the window manager grabs no click or key on its way to the window. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/>
  <mouse>
    <context name="Root"><mousebind button="Middle" action="Press"><action name="Unfocus"/></mousebind></context>
  </mouse>
</openbox_config>
