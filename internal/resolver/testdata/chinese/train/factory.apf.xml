<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="factory.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="factory">
<entity ID="factory-E1" TYPE="ORG" SUBTYPE="Commercial" CLASS="SPC">
  <entity_mention ID="factory-E1-1" TYPE="NAM"><extent><charseq START="11" END="16">长风汽车公司</charseq></extent><head><charseq START="11" END="16">长风汽车公司</charseq></head></entity_mention>
  <entity_mention ID="factory-E1-2" TYPE="NAM"><extent><charseq START="25" END="26">长风</charseq></extent><head><charseq START="25" END="26">长风</charseq></head></entity_mention>
  <entity_mention ID="factory-E1-3" TYPE="NOM"><extent><charseq START="36" END="37">公司</charseq></extent><head><charseq START="36" END="37">公司</charseq></head></entity_mention>
</entity>
<entity ID="factory-E2" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="factory-E2-1" TYPE="NAM"><extent><charseq START="20" END="21">武汉</charseq></extent><head><charseq START="20" END="21">武汉</charseq></head></entity_mention>
  <entity_mention ID="factory-E2-2" TYPE="NAM"><extent><charseq START="88" END="90">武汉市</charseq></extent><head><charseq START="88" END="90">武汉市</charseq></head></entity_mention>
</entity>
<entity ID="factory-E3" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="factory-E3-1" TYPE="NOM"><extent><charseq START="28" END="30">董事长</charseq></extent><head><charseq START="28" END="30">董事长</charseq></head></entity_mention>
  <entity_mention ID="factory-E3-2" TYPE="NAM"><extent><charseq START="31" END="33">郑宏伟</charseq></extent><head><charseq START="31" END="33">郑宏伟</charseq></head></entity_mention>
  <entity_mention ID="factory-E3-3" TYPE="NAM"><extent><charseq START="58" END="60">郑宏伟</charseq></extent><head><charseq START="58" END="60">郑宏伟</charseq></head></entity_mention>
  <entity_mention ID="factory-E3-4" TYPE="PRO"><extent><charseq START="74" END="74">他</charseq></extent><head><charseq START="74" END="74">他</charseq></head></entity_mention>
</entity>
<entity ID="factory-E4" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="factory-E4-1" TYPE="NOM"><extent><charseq START="41" END="45">两千名工人</charseq></extent><head><charseq START="44" END="45">工人</charseq></head></entity_mention>
  <entity_mention ID="factory-E4-2" TYPE="PRO"><extent><charseq START="49" END="50">他们</charseq></extent><head><charseq START="49" END="50">他们</charseq></head></entity_mention>
</entity>
<entity ID="factory-E5" TYPE="VEH" SUBTYPE="Land" CLASS="SPC">
  <entity_mention ID="factory-E5-1" TYPE="NOM"><extent><charseq START="65" END="68">一辆卡车</charseq></extent><head><charseq START="67" END="68">卡车</charseq></head></entity_mention>
  <entity_mention ID="factory-E5-2" TYPE="NOM"><extent><charseq START="79" END="82">这辆卡车</charseq></extent><head><charseq START="81" END="82">卡车</charseq></head></entity_mention>
  <entity_mention ID="factory-E5-3" TYPE="NOM"><extent><charseq START="100" END="101">卡车</charseq></extent><head><charseq START="100" END="101">卡车</charseq></head></entity_mention>
  <entity_mention ID="factory-E5-4" TYPE="PRO"><extent><charseq START="105" END="105">它</charseq></extent><head><charseq START="105" END="105">它</charseq></head></entity_mention>
</entity>
<entity ID="factory-E6" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="factory-E6-1" TYPE="NOM"><extent><charseq START="92" END="93">代表</charseq></extent><head><charseq START="92" END="93">代表</charseq></head></entity_mention>
  <entity_mention ID="factory-E6-2" TYPE="NAM"><extent><charseq START="94" END="96">何雅琳</charseq></extent><head><charseq START="94" END="96">何雅琳</charseq></head></entity_mention>
  <entity_mention ID="factory-E6-3" TYPE="PRO"><extent><charseq START="103" END="103">她</charseq></extent><head><charseq START="103" END="103">她</charseq></head></entity_mention>
</entity>
</document>
</source_file>
