// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * What the tests need done inside the kernel, as files in /sys/kernel/debug/zpka-test. Write a
 * request to one, and read the reply from the same descriptor.
 */
#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/slab.h>

#include "call.h"

struct exchange {
    ssize_t (*act)(u8 *buffer, size_t length, size_t size);
    size_t length;
    loff_t written;
    bool done;
    u8 buffer[16000] __aligned(8);
};

/* Applies a device-tree overlay; an empty request removes it. */
static ssize_t change_overlay(u8 *buffer, size_t length, size_t size)
{
    static int id;

    return length ? of_overlay_fdt_apply(buffer, length, &id, NULL) : of_overlay_remove(&id);
}

/* Gives kmemleak something to find. A few, since a stale pointer may hide one. */
static ssize_t leak(u8 *buffer, size_t length, size_t size)
{
    for (int i = 0; i < 8; i++)
        if (!kmemdup(buffer, 100, GFP_KERNEL))
            return -ENOMEM;
    return 0;
}

static int exchange_open(struct inode *inode, struct file *file)
{
    struct exchange *exchange = kzalloc(sizeof(*exchange), GFP_KERNEL);

    if (!exchange)
        return -ENOMEM;
    exchange->act = inode->i_private;
    file->private_data = exchange;
    return nonseekable_open(inode, file);
}

static ssize_t exchange_write(struct file *file, const char __user *from, size_t count, loff_t *at)
{
    struct exchange *exchange = file->private_data;

    return simple_write_to_buffer(exchange->buffer, sizeof(exchange->buffer), &exchange->written,
                                  from, count)
               ?: -EFBIG;
}

static ssize_t exchange_read(struct file *file, char __user *to, size_t count, loff_t *at)
{
    struct exchange *exchange = file->private_data;

    if (!exchange->done) {
        ssize_t length =
            exchange->act(exchange->buffer, exchange->written, sizeof(exchange->buffer));

        exchange->done = true;
        if (length < 0)
            return length;
        exchange->length = length;
    }
    return simple_read_from_buffer(to, count, at, exchange->buffer, exchange->length);
}

static int exchange_release(struct inode *inode, struct file *file)
{
    kfree_sensitive(file->private_data);
    return 0;
}

static const struct file_operations operations = {
    .owner = THIS_MODULE,
    .open = exchange_open,
    .write = exchange_write,
    .read = exchange_read,
    .release = exchange_release,
};

static int __init helper_init(void)
{
    struct dentry *folder = debugfs_create_dir("zpka-test", NULL);

    debugfs_create_file("call", 0600, folder, make_call, &operations);
    debugfs_create_file("overlay", 0600, folder, change_overlay, &operations);
    debugfs_create_file("leak", 0600, folder, leak, &operations);
    return 0;
}
module_init(helper_init);

MODULE_DESCRIPTION("Helps the tests of zpka");
MODULE_LICENSE("Dual MIT/GPL");
