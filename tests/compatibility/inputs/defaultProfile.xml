<!-- A small profile that uses each of the four forms of a binding. -->
<profile>
  <actionmap name="default">
    <action name="ui_up" onPress="1" onHold="1" holdTriggerDelay="0.15" holdRepeatDelay="0.15">
      <keyboard input="up"/>
      <xboxpad>
        <inputdata input="xi_dpad_up"/>
        <inputdata input="xi_thumbly" useAnalogCompare="1" analogCompareOp="GREATERTHAN" analogCompareVal="0.5"/>
      </xboxpad>
    </action>
  </actionmap>

  <actionmap name="singleplayer">
    <action name="save" onPress="1" consoleCmd="1" keyboard="f5"/>
  </actionmap>

  <actionmap name="debug">
    <action name="flymode" onPress="1" noModifiers="1" keyboard="f3"/>
  </actionmap>

  <actionmap name="player">
    <action name="moveforward" onPress="1" onRelease="1" retriggerable="1" keyboard="w"/>
    <action name="moveback" onPress="1" onRelease="1" retriggerable="1" keyboard="s"/>
    <action name="moveleft" onPress="1" onRelease="1" retriggerable="1" keyboard="a"/>
    <action name="moveright" onPress="1" onRelease="1" retriggerable="1" keyboard="d"/>
    <action name="jump" onPress="1" onRelease="1">
      <key name="space"/>
      <key name="xi_a"/>
    </action>
    <!-- With no onRelease, a press toggles it. -->
    <action name="crouch" onPress="1" keyboard="lctrl"/>
    <action name="prone" onPress="1" keyboard="z"/>
    <!-- This game's own name for sprinting. -->
    <action name="dash" onPress="1" onRelease="1" keyboard="lshift"/>
    <action name="rotateyaw" keyboard="maxis_x"/>
    <action name="rotatepitch" keyboard="maxis_y"/>
    <action name="xi_rotateyaw" xboxpad="xi_thumbrx"/>
    <!-- "keyboardname" is no device, so this binds nothing. -->
    <action name="use" onPress="1" onRelease="1" keyboardname="f"/>
  </actionmap>
</profile>
