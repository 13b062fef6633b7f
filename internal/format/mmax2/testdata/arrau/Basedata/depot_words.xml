<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE words SYSTEM "words.dtd">
<words>
<word id="word_1">Nadia</word>
<word id="word_2">Brandt</word>
<word id="word_3">met</word>
<word id="word_4">Omar</word>
<word id="word_5">at</word>
<word id="word_6">the</word>
<word id="word_7">depot</word>
<word id="word_8">.</word>
<word id="word_9">They</word>
<word id="word_10">hitched</word>
<word id="word_11">the</word>
<word id="word_12">engine</word>
<word id="word_13">to</word>
<word id="word_14">the</word>
<word id="word_15">boxcar</word>
<word id="word_16">.</word>
<word id="word_17">Send</word>
<word id="word_18">it</word>
<word id="word_19">to</word>
<word id="word_20">Corning</word>
<word id="word_21">.</word>
<word id="word_22">That</word>
<word id="word_23">takes</word>
<word id="word_24">an</word>
<word id="word_25">hour</word>
<word id="word_26">,</word>
<word id="word_27">and</word>
<word id="word_28">it</word>
<word id="word_29">is</word>
<word id="word_30">late</word>
<word id="word_31">.</word>
<word id="word_32">The</word>
<word id="word_33">driver</word>
<word id="word_34">picks</word>
<word id="word_35">the</word>
<word id="word_36">wagons</word>
<word id="word_37">up</word>
<word id="word_38">.</word>
</words>
