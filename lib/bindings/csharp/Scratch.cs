using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Sward;

/// <summary>
/// Holds what C borrows during one call: native copies of its arguments, and its callback. Each
/// thread reuses its own, so a call makes no garbage.
/// </summary>
internal sealed unsafe class Scratch : IDisposable
{
    [ThreadStatic] private static Stack<Scratch>? idle;

    private readonly List<IntPtr> blocks = new();
    private readonly List<Handle> held = new();
    private GCHandle context;

    internal Delegate? Callback { get; private set; }

    /// <summary>What the callback threw. An exception must not pass through C, so it waits here.</summary>
    internal Exception? Failure { get; set; }

    internal static Scratch Rent() => (idle ??= new()).TryPop(out Scratch? scratch) ? scratch : new();

    internal static Scratch From(void* context) => (Scratch)GCHandle.FromIntPtr((IntPtr)context).Target;

    public void Dispose()
    {
        foreach (IntPtr block in blocks)
            Marshal.FreeHGlobal(block);
        foreach (Handle handle in held)
            handle.EndVisit();
        if (context.IsAllocated)
            context.Free();
        blocks.Clear();
        held.Clear();
        (Callback, Failure) = (null, null);
        idle!.Push(this);
    }

    /// <summary>Returns the context from which a static method can find the callback.</summary>
    internal void* Lend(Delegate callback)
    {
        Callback = callback;
        context = GCHandle.Alloc(this);
        return (void*)GCHandle.ToIntPtr(context);
    }

    /// <summary>Keeps the callback from changing or disposing what C is reading.</summary>
    internal void Hold(Handle handle)
    {
        held.Add(handle);
        handle.BeginVisit();
    }

    internal void Rethrow()
    {
        if (Failure != null)
            ExceptionDispatchInfo.Throw(Failure);
    }

    internal T* CopyOne<T>(T value) where T : unmanaged
    {
        T* copy = Allocate<T>(1);
        *copy = value;
        return copy;
    }

    internal byte* Copy(string? text)
    {
        if (text is null)
            return null;
        if (text.Contains('\0'))
            throw new ArgumentException($"The text has a null character at {text.IndexOf('\0')}, where C would cut it short.");
        int size = Encoding.UTF8.GetByteCount(text);
        byte* copy = Allocate<byte>(size + 1);
        copy[Encoding.UTF8.GetBytes(text, new Span<byte>(copy, size))] = 0;
        return copy;
    }

    internal byte** Copy(string?[]? texts) => (byte**)Copy(texts, static (text, scratch) => (IntPtr)scratch.Copy(text));

    internal T* Copy<T>(T[]? items) where T : unmanaged
    {
        if (items is null)
            return null;
        T* copy = Allocate<T>(items.Length);
        items.CopyTo(new Span<T>(copy, items.Length));
        return copy;
    }

    internal TNative* Copy<T, TNative>(T[]? items, Func<T, Scratch, TNative> pack) where TNative : unmanaged
    {
        if (items is null)
            return null;
        TNative* copy = Allocate<TNative>(items.Length);
        for (int i = 0; i < items.Length; i++)
            copy[i] = pack(items[i], this);
        return copy;
    }

    private T* Allocate<T>(int count) where T : unmanaged
    {
        blocks.Add(Marshal.AllocHGlobal(checked((nint)count * sizeof(T))));
        return (T*)blocks[^1];
    }
}
