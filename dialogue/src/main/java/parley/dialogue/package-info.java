/**
 * I-dialogues, after Jonquet and Cerri: each partner is a {@link parley.dialogue.LazyList} of
 * messages, and has a pure {@link parley.dialogue.Step}. An {@link parley.dialogue.IDialogue} runs
 * the steps when its outputs are needed, and a {@link parley.dialogue.Live} one when its inputs
 * arrive. Each object is for one thread at a time, and none touches I/O or a clock.
 */
@NullMarked
package parley.dialogue;

import org.jspecify.annotations.NullMarked;
