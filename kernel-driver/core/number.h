/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Numbers on their way between a caller's bytes and the bus. Time and addresses depend on lengths
 * only, unless a function says otherwise.
 */
#ifndef PKA_NUMBER_H
#define PKA_NUMBER_H

#include "host.h"

/* Where the addresses in a caller's buffers point. */
enum pka_memory {
	PKA_USER_MEMORY,
	PKA_KERNEL_MEMORY,
};

/**
 * struct pka_number - an operand or a result
 * @words: its value, lowest word first
 * @count: the size of @words
 * @bits: the length at which the unit gets it, which may be more or less than @words holds
 */
struct pka_number {
	u32 *words;
	u32 count;
	u32 bits;
};

static inline u32 pka_words_for(u32 bits)
{
	return DIV_ROUND_UP(bits, 32);
}

static inline u32 pka_number_word(const struct pka_number *number, u32 index)
{
	return index < number->count ? number->words[index] : 0;
}

static inline bool pka_number_is_odd(const struct pka_number *number)
{
	return pka_number_word(number, 0) & 1;
}

/* Fills zeroed words, of which there are just enough, from the caller's bytes. */
int pka_number_read(struct pka_number *number, const struct zpka_ioc_buffer *buffer,
		    enum pka_memory memory);

/* Fills the caller's buffer, which has room. Destroys the number. */
int pka_number_write(struct pka_number *number, const struct zpka_ioc_buffer *buffer,
		     enum pka_memory memory);

/* The length without leading zeros. Its time shows that length. */
u32 pka_number_exact_bits(const struct pka_number *number);

/* Whether the value is below 2^bits. */
bool pka_number_fits(const struct pka_number *number);

bool pka_number_is_below(const struct pka_number *number, const struct pka_number *limit);

/* Zero only if the values are equal. It is as secret as they are. */
u32 pka_number_difference(const struct pka_number *number, const struct pka_number *other);

bool pka_number_is_zero(const struct pka_number *number);

/* The 32 bits from bit @start up. */
u32 pka_number_window(const struct pka_number *number, u32 start);

/* Drops the lowest @bits bits of the value. */
void pka_number_shift_down(struct pka_number *number, u32 bits);

/* Copies @bits bits of @from, from bit @start up, over zeros at bit @place of @to. */
void pka_number_insert(struct pka_number *to, u32 place, const struct pka_number *from, u32 start,
		       u32 bits);

#endif
