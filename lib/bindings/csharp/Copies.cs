using System;
using System.Runtime.InteropServices;

namespace Sward;

/// <summary>Makes managed copies of what C gives back.</summary>
internal static unsafe class Copies
{
    internal static string? Text(byte* text) => text == null ? null : Marshal.PtrToStringUTF8((IntPtr)text);

    internal static string?[]? Texts(byte** texts, nuint count) =>
        Array((IntPtr*)texts, count, static text => Text((byte*)text));

    internal static T[]? Array<T>(T* items, nuint count) where T : unmanaged =>
        items == null ? null : new ReadOnlySpan<T>(items, Index(count)).ToArray();

    internal static T[]? Array<TNative, T>(TNative* items, nuint count, Converter<TNative, T> unpack)
        where TNative : unmanaged => items == null ? null : System.Array.ConvertAll(Array(items, count), unpack);

    /// <summary>SIZE_MAX becomes -1, and any other value that does not fit throws.</summary>
    internal static int Index(nuint value) => checked((int)unchecked((nint)value));
}
