// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "number.h"

/* Turns a big-endian string into words, lowest first, or back. */
static void reverse(u32 *words, u32 count)
{
	for (u32 low = 0; low < DIV_ROUND_UP(count, 2); low++) {
		u32 high = count - 1 - low;
		u32 word = be32_to_cpu((__force __be32)words[low]);

		words[low] = be32_to_cpu((__force __be32)words[high]);
		words[high] = word;
	}
}

static u8 *kernel_bytes(const struct zpka_ioc_buffer *buffer)
{
	return (u8 *)(uintptr_t)buffer->data;
}

int pka_number_read(struct pka_number *number, const struct zpka_ioc_buffer *buffer,
		    enum pka_memory memory)
{
	u8 *bytes = (u8 *)(number->words + number->count) - buffer->length;

	if (memory == PKA_KERNEL_MEMORY)
		memcpy(bytes, kernel_bytes(buffer), buffer->length);
	else if (copy_from_user(bytes, u64_to_user_ptr(buffer->data), buffer->length))
		return -EFAULT;

	reverse(number->words, number->count);
	return 0;
}

int pka_number_write(struct pka_number *number, const struct zpka_ioc_buffer *buffer,
		     enum pka_memory memory)
{
	u8 __user *output = u64_to_user_ptr(buffer->data);
	u32 length = DIV_ROUND_UP(number->bits, 8);
	u32 padding = buffer->length - length;
	u32 count = pka_words_for(number->bits);
	u8 *bytes = (u8 *)(number->words + count) - length;

	reverse(number->words, count);
	if (memory == PKA_KERNEL_MEMORY) {
		memset(kernel_bytes(buffer), 0, padding);
		memcpy(kernel_bytes(buffer) + padding, bytes, length);
	} else if (clear_user(output, padding) || copy_to_user(output + padding, bytes, length)) {
		return -EFAULT;
	}

	return 0;
}

u32 pka_number_exact_bits(const struct pka_number *number)
{
	for (u32 index = number->count; index--;)
		if (number->words[index])
			return 32 * index + fls(number->words[index]);

	return 0;
}

bool pka_number_fits(const struct pka_number *number)
{
	u32 index = number->bits / 32;
	u32 excess = pka_number_word(number, index) >> (number->bits % 32);

	while (++index < number->count)
		excess |= number->words[index];

	return pka_verdict(!excess);
}

bool pka_number_is_below(const struct pka_number *number, const struct pka_number *limit)
{
	u32 count = max(number->count, limit->count);
	u64 borrow = 0;

	for (u32 index = 0; index < count; index++) {
		u64 word = pka_number_word(number, index);

		borrow = (word - pka_number_word(limit, index) - borrow) >> 63;
	}

	return pka_verdict(borrow);
}

u32 pka_number_difference(const struct pka_number *number, const struct pka_number *other)
{
	u32 count = max(number->count, other->count);
	u32 difference = 0;

	for (u32 index = 0; index < count; index++)
		difference |= pka_number_word(number, index) ^ pka_number_word(other, index);

	return difference;
}

bool pka_number_is_zero(const struct pka_number *number)
{
	u32 any = 0;

	for (u32 index = 0; index < number->count; index++)
		any |= number->words[index];

	return pka_verdict(!any);
}

u32 pka_number_window(const struct pka_number *number, u32 start)
{
	u64 high = pka_number_word(number, start / 32 + 1);

	return (high << 32 | pka_number_word(number, start / 32)) >> (start % 32);
}

void pka_number_shift_down(struct pka_number *number, u32 bits)
{
	for (u32 index = 0; index < number->count; index++)
		number->words[index] = pka_number_window(number, bits + 32 * index);
}

void pka_number_insert(struct pka_number *to, u32 place, const struct pka_number *from, u32 start,
		       u32 bits)
{
	while (bits) {
		u32 step = min(bits, 32 - place % 32);
		u32 piece = pka_number_window(from, start) & (~0U >> (32 - step));

		to->words[place / 32] |= piece << (place % 32);
		place += step;
		start += step;
		bits -= step;
	}
}
