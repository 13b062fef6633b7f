<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="bridge.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="bridge">
<entity ID="bridge-E1" TYPE="FAC" SUBTYPE="Path" CLASS="SPC">
  <entity_mention ID="bridge-E1-1" TYPE="NAM"><extent><charseq START="10" END="13">白沙大桥</charseq></extent><head><charseq START="10" END="13">白沙大桥</charseq></head></entity_mention>
  <entity_mention ID="bridge-E1-2" TYPE="NOM"><extent><charseq START="22" END="24">这座桥</charseq></extent><head><charseq START="24" END="24">桥</charseq></head></entity_mention>
</entity>
<entity ID="bridge-E2" TYPE="LOC" SUBTYPE="Water-Body" CLASS="SPC">
  <entity_mention ID="bridge-E2-1" TYPE="NAM"><extent><charseq START="27" END="29">清水河</charseq></extent><head><charseq START="27" END="29">清水河</charseq></head></entity_mention>
</entity>
<entity ID="bridge-E3" TYPE="VEH" SUBTYPE="Water" CLASS="SPC">
  <entity_mention ID="bridge-E3-1" TYPE="NOM"><extent><charseq START="34" END="37">一艘货船</charseq></extent><head><charseq START="36" END="37">货船</charseq></head></entity_mention>
  <entity_mention ID="bridge-E3-2" TYPE="NOM"><extent><charseq START="41" END="44">这艘货船</charseq></extent><head><charseq START="43" END="44">货船</charseq></head></entity_mention>
  <entity_mention ID="bridge-E3-3" TYPE="NOM"><extent><charseq START="102" END="103">货船</charseq></extent><head><charseq START="102" END="103">货船</charseq></head></entity_mention>
</entity>
<entity ID="bridge-E4" TYPE="ORG" SUBTYPE="Commercial" CLASS="SPC">
  <entity_mention ID="bridge-E4-1" TYPE="NAM"><extent><charseq START="47" END="51">远洋集
团</charseq></extent><head><charseq START="47" END="51">远洋集
团</charseq></head></entity_mention>
  <entity_mention ID="bridge-E4-2" TYPE="NAM"><extent><charseq START="90" END="93">远洋集团</charseq></extent><head><charseq START="90" END="93">远洋集团</charseq></head></entity_mention>
</entity>
<entity ID="bridge-E5" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="bridge-E5-1" TYPE="NAM"><extent><charseq START="55" END="57">临川市</charseq></extent><head><charseq START="55" END="57">临川市</charseq></head></entity_mention>
  <entity_mention ID="bridge-E5-2" TYPE="NOM"><extent><charseq START="97" END="98">该市</charseq></extent><head><charseq START="98" END="98">市</charseq></head></entity_mention>
</entity>
<entity ID="bridge-E6" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="bridge-E6-1" TYPE="NOM"><extent><charseq START="59" END="60">市长</charseq></extent><head><charseq START="59" END="60">市长</charseq></head></entity_mention>
  <entity_mention ID="bridge-E6-2" TYPE="NAM"><extent><charseq START="61" END="63">周建华</charseq></extent><head><charseq START="61" END="63">周建华</charseq></head></entity_mention>
  <entity_mention ID="bridge-E6-3" TYPE="PRO"><extent><charseq START="70" END="70">他</charseq></extent><head><charseq START="70" END="70">他</charseq></head></entity_mention>
</entity>
<entity ID="bridge-E7" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="bridge-E7-1" TYPE="NOM"><extent><charseq START="73" END="77">修桥的工人</charseq></extent><head><charseq START="76" END="77">工人</charseq></head></entity_mention>
  <entity_mention ID="bridge-E7-2" TYPE="PRO"><extent><charseq START="80" END="81">他们</charseq></extent><head><charseq START="80" END="81">他们</charseq></head></entity_mention>
</entity>
</document>
</source_file>
