<profile><actionmap name="player"><action name="jump&#10;" onPress="1" pressTriggerDelay="0.5" keyboard="a&#10;b"/><action name="jump&#10;"/></actionmap></profile>
