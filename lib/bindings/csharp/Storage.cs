using System;
using System.Runtime.InteropServices;
using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

/// <summary>Returns the whole of a file. If it throws, the call that needed the file fails with its message.</summary>
public delegate ReadOnlySpan<byte> FileReader(string path);

/// <summary>Files that stand in for the disk, wherever a call takes a path.</summary>
public sealed unsafe partial class Storage
{
    private static readonly sward_file_reader KeptRead = Read;

    private GCHandle reader;

    /// <summary>Makes an empty storage in memory.</summary>
    public Storage() : this(Create(null)) { }

    /// <summary>Makes a storage that is only read, from the host's own assets.</summary>
    public Storage(FileReader read) : this(GCHandle.Alloc(Require.NotNull(read, nameof(read)))) { }

    private Storage(GCHandle reader) : this(Create(reader)) => this.reader = reader;

    partial void Destroyed()
    {
        if (reader.IsAllocated)
            reader.Free();
    }

    private static sward_storage* Create(GCHandle? reader)
    {
        sward_storage_desc desc;
        sward_storage_init(&desc, (nuint)sizeof(sward_storage_desc));
        if (reader is GCHandle handle)
        {
            desc.read = Marshal.GetFunctionPointerForDelegate(KeptRead);
            desc.context = (void*)GCHandle.ToIntPtr(handle);
        }
        sward_storage* storage;
        sward_error error;
        SwardException.Check(sward_storage_create(&desc, &storage, &error), &error);
        return storage;
    }

    [MonoPInvokeCallback(typeof(sward_file_reader))]
    private static void Read(void* context, byte* path, sward_reply* reply)
    {
        try
        {
            var read = (FileReader)GCHandle.FromIntPtr((IntPtr)context).Target;
            ReadOnlySpan<byte> file = read(Copies.Text(path)!);
            fixed (byte* bytes = &MemoryMarshal.GetReference(file))
                sward_reply_file(reply, bytes, (nuint)file.Length);
        }
        catch (Exception failure)
        {
            Replies.Fail(reply, failure);
        }
    }
}
