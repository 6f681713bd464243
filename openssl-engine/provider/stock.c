// SPDX-License-Identifier: MIT

#include "stock.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/queue.h>

#include <openssl/crypto.h>
#include <openssl/provider.h>

/* One for each time that the provider is loaded. */
struct attachment {
    LIST_ENTRY(attachment) link;
    void *provctx;
    OSSL_LIB_CTX *library;
};

static LIST_HEAD(, attachment) attachments = LIST_HEAD_INITIALIZER(attachments);
static pthread_rwlock_t attachments_lock = PTHREAD_RWLOCK_INITIALIZER;

/* Static data of libcrypto's, and so the same in every library context. */
static const OSSL_DISPATCH *_Atomic stock_functions;

const OSSL_DISPATCH *find_function(const OSSL_DISPATCH *table, int id)
{
    while (table->function_id && table->function_id != id)
        table++;
    return table;
}

static const void *file_holding(const void *address)
{
    Dl_info info;

    return dladdr(address, &info) ? info.dli_fbase : NULL;
}

const char *stock_obstacle(const OSSL_DISPATCH *core)
{
    const void *theirs = find_function(core, OSSL_FUNC_CORE_GET_LIBCTX)->function;

    if (file_holding(theirs) != file_holding(OpenSSL_version(OPENSSL_VERSION)))
        return "idle, since the program has a libcrypto of its own";
    if (OpenSSL_version_num() >= 0x40100000)
        return "idle, since this OpenSSL is newer than 4.0";
    return NULL;
}

/* A library keeps a provider's context until its own end, so no reference is needed. */
static void *borrow_from(OSSL_LIB_CTX *library)
{
    OSSL_PROVIDER *stock = OSSL_PROVIDER_try_load(library, "default", true);

    if (!stock)
        return NULL;
    void *provctx = OSSL_PROVIDER_get0_provider_ctx(stock);
    stock_functions = OSSL_PROVIDER_get0_dispatch(stock);
    OSSL_PROVIDER_unload(stock);
    return provctx;
}

/*
 * Asking the library itself may make it read openssl.cnf, while it is reading that already.
 * A child library mirrors the providers that are active, and reads nothing.
 */
static void *borrow(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core,
                    OSSL_LIB_CTX *library)
{
    OSSL_LIB_CTX *child = OSSL_LIB_CTX_new_child(handle, core);

    if (!child)
        return NULL;
    void *provctx = borrow_from(OSSL_PROVIDER_available(child, "default") ? child : library);
    OSSL_LIB_CTX_free(child);
    return provctx;
}

void *stock_attach(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *core)
{
    OSSL_FUNC_core_get_libctx_fn *get_library =
        OSSL_FUNC_core_get_libctx(find_function(core, OSSL_FUNC_CORE_GET_LIBCTX));
    OSSL_LIB_CTX *library = (OSSL_LIB_CTX *)get_library(handle);
    void *provctx = borrow(handle, core, library);
    struct attachment *attachment = provctx ? OPENSSL_malloc(sizeof(*attachment)) : NULL;

    if (!attachment)
        return NULL;
    *attachment = (struct attachment){.provctx = provctx, .library = library};
    pthread_rwlock_wrlock(&attachments_lock);
    LIST_INSERT_HEAD(&attachments, attachment, link);
    pthread_rwlock_unlock(&attachments_lock);
    return provctx;
}

static struct attachment *find_attachment(const void *provctx)
{
    struct attachment *attachment = LIST_FIRST(&attachments);

    while (attachment->provctx != provctx)
        attachment = LIST_NEXT(attachment, link);
    return attachment;
}

void stock_detach(void *provctx)
{
    pthread_rwlock_wrlock(&attachments_lock);
    struct attachment *attachment = find_attachment(provctx);
    LIST_REMOVE(attachment, link);
    pthread_rwlock_unlock(&attachments_lock);
    OPENSSL_free(attachment);
}

OSSL_LIB_CTX *stock_library(void *provctx)
{
    pthread_rwlock_rdlock(&attachments_lock);
    OSSL_LIB_CTX *library = find_attachment(provctx)->library;
    pthread_rwlock_unlock(&attachments_lock);
    return library;
}

const OSSL_ALGORITHM *stock_algorithms(void *provctx, int operation)
{
    const OSSL_DISPATCH *query = find_function(stock_functions, OSSL_FUNC_PROVIDER_QUERY_OPERATION);
    int no_cache;

    return OSSL_FUNC_provider_query_operation(query)(provctx, operation, &no_cache);
}

int stock_capabilities(void *provctx, const char *capability, OSSL_CALLBACK *callback, void *data)
{
    const OSSL_DISPATCH *get = find_function(stock_functions, OSSL_FUNC_PROVIDER_GET_CAPABILITIES);

    return OSSL_FUNC_provider_get_capabilities(get)(provctx, capability, callback, data);
}
